"""The rest of the desktop: files in and out, the tray, login, and the window's place."""
