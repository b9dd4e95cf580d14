graph_sources = []
foreach part : ['model', 'json', 'text', 'sheets', 'check', 'compile', 'project', 'scene', 'assets', 'import', 'review', 'build', 'export', 'edit', 'layout', 'draw', 'pages', 'help']
  subdir(part)
endforeach

graph_dependencies = [schema, drawing, dependency('libzstd')]
graph_library = static_library('runnel-graph', graph_sources, dependencies: graph_dependencies,
  c_pch: '../tools/precompiled/with-glib.h')
graph = declare_dependency(link_with: graph_library, dependencies: graph_dependencies)
