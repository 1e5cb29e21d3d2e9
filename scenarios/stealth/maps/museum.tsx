<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="museum" tilewidth="32" tileheight="32" tilecount="2" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="wall"/>
 <tile id="1" type="exhibit">
  <properties>
   <property name="color" type="color" value="#ffdeb887"/>
  </properties>
 </tile>
</tileset>
