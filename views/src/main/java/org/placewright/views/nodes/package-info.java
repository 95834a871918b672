/** Nodes: their table, their page in the inspector, and the dialogs that add and change them. */
@NullMarked
package org.placewright.views.nodes;

import org.jspecify.annotations.NullMarked;
