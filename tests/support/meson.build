support = declare_dependency(
  link_with: static_library('support', 'folders.c', 'png.c', 'texts.c', dependencies: [schema, drawing]),
  dependencies: [graph, runtime],
)
