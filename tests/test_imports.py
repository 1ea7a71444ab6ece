import graphlib

import grimp


def test_no_module_imports_itself_by_way_of_others():
    """`lint-imports` compares siblings, so it would miss a circle through a package's own `__init__`."""
    graph = grimp.build_graph("assistreader", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("assistreader.localize") < order.index("assistreader.localize.neural")
