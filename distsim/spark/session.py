"""Finding or starting a Spark session, and translating its failures into one message."""

import importlib
import logging
import os
import re
import shutil
import signal
import sys
import tempfile
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from py4j.protocol import Py4JError, Py4JJavaError
from pyspark.errors import PySparkException, PySparkRuntimeError
from pyspark.sql import SparkSession

from distsim.core.errors import DistsimError, require_extra

DEFAULT_MASTER = "local[*]"
_LOOPBACK = "127.0.0.1"
_MASTER = re.compile(r"local(\[(\*|[1-9]\d*)(, *\d+)?\])?|local-cluster\[.+\]|yarn|(spark|k8s)://.+")
_LOCAL_MASTER = re.compile(r"local(-cluster)?(\[.*\])?|spark://(localhost|127\.0\.0\.1):\d+")
_INSTALL_JAVA = "Install Java 17 or later, as with: apt install openjdk-17-jre-headless"


def has_java() -> bool:
    """Whether `java` is in JAVA_HOME or, if that is unset, in PATH."""
    home = os.environ.get("JAVA_HOME")
    return shutil.which("java", path=os.path.join(home, "bin") if home else None) is not None


@contextmanager
def open_session(master: str | None = None) -> Iterator[SparkSession]:
    """Yield the active session, or that of spark-submit or SPARK_REMOTE, or else a temporary one."""
    if master is not None and not _MASTER.fullmatch(master):
        raise DistsimError(
            f"--master must be a URL such as local[4], spark://HOST:7077 or yarn, not {master}."
        )
    with require_extra("spark"):
        importlib.import_module("pandas")  # PySpark's Arrow functions require it.
    # PySpark warns about pandas 3, although those functions never call it.
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
    with translate_spark_errors():
        active = SparkSession.getActiveSession()
        if active is None and {"PYSPARK_GATEWAY_PORT", "SPARK_REMOTE"} & os.environ.keys():
            active = SparkSession.builder.getOrCreate()
        if active is None:
            with tempfile.TemporaryDirectory(prefix="distsim-", ignore_cleanup_errors=True) as directory:
                spark = _start_session(master or DEFAULT_MASTER, Path(directory))
                try:
                    yield spark
                finally:
                    with suppress(Py4JError, OSError):  # The JVM may have exited already.
                        spark.stop()
        elif master in (None, active.conf.get("spark.master", None)):
            yield active
        else:
            raise DistsimError(
                f"--master {master} differs from the session's, {active.conf.get('spark.master', None)}. "
                "Leave it out."
            )


def _start_session(master: str, directory: Path) -> SparkSession:
    if not has_java():
        home = os.environ.get("JAVA_HOME")
        raise DistsimError(
            f"Spark requires Java, and none is in {f'JAVA_HOME ({home})' if home else 'PATH'}. "
            f"{_INSTALL_JAVA}"
        )
    log_config = Path(__file__).with_name("log4j2.properties").as_uri()
    config = {
        "spark.master": master,
        "spark.app.name": "distsim",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": str(sys.stderr.isatty()).lower(),
        "spark.driver.defaultJavaOptions": f"-Dlog4j2.configurationFile={log_config}",
        # Spark's default of 1 GB is too small when the driver is also the executor.
        "spark.driver.memory": os.environ.get("SPARK_DRIVER_MEMORY", f"{max(3, os.cpu_count() or 1)}g"),
        "spark.sql.warehouse.dir": (directory / "warehouse").as_uri(),
    }
    # Executors on other machines must reach the driver, and have their own Python and disks.
    if _LOCAL_MASTER.fullmatch(master):
        config |= {"spark.driver.bindAddress": _LOOPBACK, "spark.driver.host": _LOOPBACK}
        config["spark.local.dir"] = str(directory)
        os.environ.update(SPARK_LOCAL_IP=_LOOPBACK, SPARK_LOCAL_HOSTNAME=_LOOPBACK)
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    os.environ.setdefault("PYSPARK_DRIVER_PYTHON", sys.executable)
    # py4j logs a traceback for every interrupted call.
    logging.getLogger("py4j").setLevel(logging.CRITICAL)
    sigint_handler = signal.getsignal(signal.SIGINT)
    try:
        return SparkSession.builder.config(map=dict(config)).getOrCreate()
    except PySparkRuntimeError as error:
        if error.getCondition() != "JAVA_GATEWAY_EXITED":
            raise
        raise DistsimError(
            f"Spark did not start, for the reason above. Check --master. {_INSTALL_JAVA}"
        ) from error
    finally:
        # PySpark's handler calls Java on the connection that it interrupts, and fails.
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, sigint_handler)


@contextmanager
def translate_spark_errors() -> Iterator[None]:
    """Convert a Spark failure inside the block into an error that names its cause."""
    try:
        yield
    except (Py4JError, PySparkException) as error:
        raise DistsimError(f"Spark failed: {_describe_failure(error)}") from error


def _describe_failure(error: Exception) -> str:
    with suppress(Py4JError, OSError):  # Formatting a Java exception requires a live JVM.
        text = str(error)
        if "OutOfMemoryError" in text:
            return "out of memory. Raise SPARK_DRIVER_MEMORY, or on a cluster spark.executor.memory."
        if missing := re.search(r"No module named '(\w+)", text):
            return f"the executors' Python lacks {missing[1]}. Install the spark extra in PYSPARK_PYTHON."
        if isinstance(error, Py4JJavaError):
            causes = re.findall(r"^Caused by: (.*)", text, re.M)
            return " ".join([error.java_exception.toString().split("\n")[0], *causes[-1:]])
        lines = text.strip().split("\n")
        return lines[-1] if "Traceback" in text else lines[0]
    return "Java has stopped. Check the free memory."
