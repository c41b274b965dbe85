/** What the public sparse classes delegate to: turns between threads, checks of solves, and exceptions. */
@NullMarked
package dev.ladder.internal.front.sparse;

import org.jspecify.annotations.NullMarked;
