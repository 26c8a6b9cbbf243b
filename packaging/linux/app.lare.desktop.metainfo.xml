<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.lare.desktop</id>
  <name>LARE</name>
  <summary>Find anything in your photos, offline</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT AND GPL-3.0-only</project_license>
  <description>
    <p>
      LARE searches your own photos by what is in them, and shows where in each photo the thing is.
      It is made for small things in crowded scenes.
    </p>
    <ul>
      <li>Search by words, by another photo, or by a box drawn on one</li>
      <li>Filter by date, place, camera, folder and format</li>
      <li>Reads JPEG, HEIC, AVIF, JPEG XL and camera RAW, and never changes a photo</li>
      <li>Needs the network only once, to download its model</li>
    </ul>
  </description>
  <launchable type="desktop-id">lare.desktop</launchable>
  <provides>
    <binary>lare</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
