import shlex

import pytest

from distsim.spark.session import has_java, open_session
from support.processes import require_program

# For tiny tables, compiling costs more than it saves, and so does compressing.
FAST_START_OPTIONS = [
    *("--driver-java-options", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"),
    *("--conf", "spark.sql.codegen.wholeStage=false"),
    *("--conf", "spark.sql.codegen.factoryMode=NO_CODEGEN"),
    *("--conf", "spark.shuffle.compress=false"),
    *("--conf", "spark.broadcast.compress=false"),
]


@pytest.fixture(scope="session")
def spark():
    """One local session for all tests, which the commands find active."""
    require_program(has_java(), "the Spark tests require Java 17")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_SUBMIT_ARGS", shlex.join([*FAST_START_OPTIONS, "pyspark-shell"]))
        with open_session("local[2]") as session:
            patch.undo()
            yield session


@pytest.fixture(params=["duckdb", "spark"])
def engine(request):
    if request.param == "spark":
        request.getfixturevalue("spark")
    return request.param
