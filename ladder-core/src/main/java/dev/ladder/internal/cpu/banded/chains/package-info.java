/** The plain tier for systems that need no exchanges. It works where they lie, and rounds as the general method does. */
@NullMarked
package dev.ladder.internal.cpu.banded.chains;

import org.jspecify.annotations.NullMarked;
