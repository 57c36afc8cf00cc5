from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=80)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--all-depths", action="store_true", help="count positions to all 12 reference depths"
    )
