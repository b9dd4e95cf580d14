<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/player">
    <file>windows.ui</file>
  </gresource>
</gresources>
