/** The NVIDIA GPU back end. Each solver family has a package below this one. */
@NullMarked
package dev.ladder.cuda;

import org.jspecify.annotations.NullMarked;
