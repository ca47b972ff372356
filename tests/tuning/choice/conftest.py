from tests.support.model_fixtures import cache, dropped, mirror, publish, trials  # noqa: F401
