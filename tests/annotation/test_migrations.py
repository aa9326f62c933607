"""A migration must do the same in every later version."""

import re
from pathlib import Path

import annotation


def test_no_migration_imports_the_app_except_for_its_field_classes():
    migrations = list(Path(annotation.__file__).parent.glob("*/migrations/0*.py"))
    imports = {
        (path.name, module)
        for path in migrations
        for module in re.findall(r"(?:from|import) ((?:annotation|lexmap)\S*)", path.read_text())
        if not module.endswith(".models")
    }
    assert migrations and not imports
