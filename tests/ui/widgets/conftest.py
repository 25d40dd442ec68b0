from tests.ui.app.conftest import catalog, dots, saved

__all__ = ["catalog", "dots", "saved"]
