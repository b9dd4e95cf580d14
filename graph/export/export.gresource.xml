<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/export">
    <file>LICENSE</file>
    <file>texts/folder-launcher</file>
    <file>texts/folder-readme.txt</file>
    <file>texts/sandbox-launcher</file>
    <file>texts/store-readme.txt</file>
  </gresource>
</gresources>
