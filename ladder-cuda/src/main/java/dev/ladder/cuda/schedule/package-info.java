/** The order in which warps compute and apply sparse factors. */
@NullMarked
package dev.ladder.cuda.schedule;

import org.jspecify.annotations.NullMarked;
