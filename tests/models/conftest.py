from tests.support.model_fixtures import cache, dropped, mirror, parakeet, publish, trials  # noqa: F401
