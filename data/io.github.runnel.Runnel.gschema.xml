<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="runnel">
  <schema id="io.github.runnel.Runnel" path="/io/github/runnel/Runnel/">
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="window-size" type="(qq)">
      <default>(0, 0)</default>
      <summary>Width and height of the window, or 0 for the usual</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="pane-positions" type="a{si}">
      <default>{}</default>
      <summary>Where each pane’s handle is</summary>
    </key>
    <key name="parts-shown" type="a{sb}">
      <default>{}</default>
      <summary>Whether each part of the window shows</summary>
    </key>
    <key name="drawer" type="s">
      <default>''</default>
      <summary>The page that the drawer shows, if any</summary>
    </key>
    <key name="network-delay" type="u">
      <range min="0" max="2000"/>
      <default>0</default>
      <summary>The milliseconds by which a guest’s traffic is delayed each way, when playing together</summary>
    </key>
    <key name="network-loss" type="u">
      <range min="0" max="50"/>
      <default>0</default>
      <summary>The percentage of a guest’s traffic that is lost each way, when playing together</summary>
    </key>
  </schema>
</schemalist>
