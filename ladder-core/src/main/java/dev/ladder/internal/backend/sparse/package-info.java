/** What the sparse back ends share: the structure of factors, and the tests by which all of them judge. */
@NullMarked
package dev.ladder.internal.backend.sparse;

import org.jspecify.annotations.NullMarked;
