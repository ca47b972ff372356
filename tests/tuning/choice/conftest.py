from tests.support.model_fixtures import cache, dropped, install, mirror, parakeet, publish, trials  # noqa: F401
