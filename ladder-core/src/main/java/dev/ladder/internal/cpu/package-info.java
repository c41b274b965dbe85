/** The CPU back end. Each solver family has a package below this one. */
@NullMarked
package dev.ladder.internal.cpu;

import org.jspecify.annotations.NullMarked;
