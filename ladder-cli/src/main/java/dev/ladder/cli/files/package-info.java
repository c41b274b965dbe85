/** The files that commands read and write. A format's library is loaded only when a file needs it. */
@NullMarked
package dev.ladder.cli.files;

import org.jspecify.annotations.NullMarked;
