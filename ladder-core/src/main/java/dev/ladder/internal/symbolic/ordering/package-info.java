/** Fill-reducing orders of a graph: minimum degree and nested dissection. */
@NullMarked
package dev.ladder.internal.symbolic.ordering;

import org.jspecify.annotations.NullMarked;
