"""Several counters in one integer, so that one addition updates them all. See sql/block_join/macros.sql."""

from dataclasses import dataclass
from typing import Self

MAX_LANES = 31


@dataclass(frozen=True)
class Lanes:
    count: int
    bits: int

    @classmethod
    def from_max_counter(cls, max_counter: int, integer_bits: int) -> Self:
        bits = max_counter.bit_length()
        return cls(min(integer_bits // bits, MAX_LANES), bits)

    @property
    def bind_parameters(self) -> dict[str, int]:
        top_bit = 1 << (self.bits - 1)
        all_low_bits = sum(1 << (lane * self.bits) for lane in range(self.count))
        return {
            "lane_count": self.count,
            "lane_bits": self.bits,
            "lane_top_bit": top_bit,
            "all_low_bits": all_low_bits,
            "all_top_bits": all_low_bits * top_bit,
        }
