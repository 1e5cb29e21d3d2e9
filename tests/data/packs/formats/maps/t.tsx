<?xml version="1.0" encoding="UTF-8"?>
<tileset name="t" tilewidth="10" tileheight="10" objectalignment="bottomleft">
 <tileoffset x="0" y="0"/>
 <tile id="1"><objectgroup><object id="1" x="0" y="0" width="5" height="5" rotation="10"/></objectgroup></tile>
 <tile id="2" type="water"><properties><property name="deep" type="bool" value="true"/></properties></tile>
</tileset>
