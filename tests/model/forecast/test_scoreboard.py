import pytest

from model.forecast.baselines import AVERAGE_OF_3, MEDIAN_OF_12, STRAIGHT_LINE
from model.forecast.hybrid import HYBRID
from model.forecast.replay import replay
from model.forecast.scoreboard import scoreboard
from tests.model.forecast.ledgers import daily, monthly, on

LEDGER = daily("01-01", "06-30") + monthly(1, range(1, 7))


def test_the_baselines_are_what_their_names_say():
    ledger = daily("01-01", "04-30", 0) + monthly(20, [1, 2], 300) + monthly(20, [3], 900)
    ledger += monthly(2, [4], 10)
    models = (STRAIGHT_LINE, AVERAGE_OF_3, MEDIAN_OF_12)
    assert [dict(replay(model, ledger))[on("04-03")].total for model in models] == [100, 510, 310]


def test_the_straight_line_raises_an_alarm_at_every_rent():
    hybrid, line = scoreboard(LEDGER, [HYBRID, STRAIGHT_LINE])
    assert (hybrid.periods, hybrid.coverage, hybrid.false_alarms) == (3, 1, 0)
    assert hybrid.error == pytest.approx(0, abs=1e-4)
    assert (line.coverage, line.false_alarms, line.early_warnings) == (None, 1, None)
    assert line.error == line.bias > 1


def test_a_month_that_doubles_is_warned_of_in_time():
    (score,) = scoreboard(LEDGER + daily("06-01", "06-30"), [HYBRID], last_periods=1)
    assert (score.periods, score.early_warnings) == (1, 1) and score.bias < 0


def test_an_unfinished_month_is_not_scored():
    assert scoreboard(daily("01-01", "01-20"), [HYBRID]) == []
