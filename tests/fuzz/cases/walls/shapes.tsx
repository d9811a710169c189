<tileset tilewidth="8" tileheight="4" columns="2"><tileoffset x="1" y="2"/><image source="a.png" width="16" height="8"/>
<tile id="0"><objectgroup><object x="1"><polygon points="0,0 4,0 0,3"/></object><object width="3" height="2"><ellipse/></object></objectgroup></tile>
</tileset>
