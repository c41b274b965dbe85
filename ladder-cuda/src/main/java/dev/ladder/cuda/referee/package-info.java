/** The card's twin of the referee, which ends every banded and block call. */
@NullMarked
package dev.ladder.cuda.referee;

import org.jspecify.annotations.NullMarked;
