"""What surrounds the pages: the toolbar, menus, banners and status bar."""
