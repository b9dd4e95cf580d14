<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-runnel-game">
    <comment>Runnel game</comment>
    <generic-icon name="applications-games"/>
    <glob pattern="*.runnel"/>
    <magic>
      <match type="string" offset="0" value="RUNNEL\r\n"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-runnel-scene">
    <comment>Runnel scene</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.scene.json"/>
  </mime-type>
  <mime-type type="application/x-runnel-graph">
    <comment>Runnel graph</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.flow.json"/>
    <glob pattern="*.brain.json"/>
  </mime-type>
  <mime-type type="application/x-runnel-graph-text">
    <comment>Runnel graph as text</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.flow"/>
    <glob pattern="*.brain"/>
  </mime-type>
</mime-info>
