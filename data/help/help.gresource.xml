<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/help">
    <file>brains.examples</file>
    <file>components.examples</file>
    <file>language.examples</file>
    <file>props.examples</file>
    <file>services.examples</file>
  </gresource>
</gresources>
