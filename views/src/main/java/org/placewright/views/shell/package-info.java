/** The window: its welcome screen, menus, bars and panels. */
@NullMarked
package org.placewright.views.shell;

import org.jspecify.annotations.NullMarked;
