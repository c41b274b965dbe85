package dev.ladder.cli.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ladder.cli.support.Failure;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An array in NumPy's {@code .npy} format (NEP 1), read up to its elements. JetBrains' npy library is no help here:
 * it reads neither complex numbers nor Fortran order.
 *
 * @param kind NumPy's letter for the elements, such as f for floating point
 * @param width the bytes of a part of an element, or the characters of a string
 */
record NumpyArray(
        Path file, DataInputStream data, ByteOrder order, char kind, int width, boolean columnMajor, long[] shape) {
    private static final String MAGIC = "\u0093NUMPY";
    private static final int MAX_HEADER_BYTES = 1 << 16;
    private static final int ALIGNMENT = 64;
    private static final int BLOCK_BYTES = 1 << 16;
    private static final Pattern TYPE =
            Pattern.compile("'descr': *'([<>|])(b1|[iu][1248]|f[248]|c8|c16|[SU]\\d{1,2})'");
    private static final Pattern LAYOUT = Pattern.compile("'fortran_order': *(True|False)");
    private static final Pattern SHAPE = Pattern.compile("'shape': *\\(([\\dL, ]*)\\)");

    /** Reads the header of a stream of {@code length} bytes, which must be what the header promises. */
    static NumpyArray open(Path file, InputStream bytes, long length) throws IOException {
        DataInputStream data = new DataInputStream(bytes);
        if (!new String(data.readNBytes(MAGIC.length()), ISO_8859_1).equals(MAGIC)) {
            throw new IOException("NumPy's signature is missing");
        }
        int lengthBytes = data.readUnsignedShort() >> Byte.SIZE == 1 ? Short.BYTES : Integer.BYTES;
        int headerBytes = lengthBytes == Short.BYTES
                ? Short.toUnsignedInt(Short.reverseBytes(data.readShort()))
                : Integer.reverseBytes(data.readInt());
        if (headerBytes < 0 || headerBytes > MAX_HEADER_BYTES) {
            throw new IOException("the header is longer than the limit of " + MAX_HEADER_BYTES + " bytes");
        }
        byte[] header = new byte[headerBytes];
        data.readFully(header);
        NumpyArray array = parse(file, data, new String(header, ISO_8859_1));
        long held = length - MAGIC.length() - 2 - lengthBytes - headerBytes;
        double promised = (double) array.count() * array.parts() * array.width * (array.kind == 'U' ? 4 : 1);
        if (promised != held) {
            throw Failure.badInput(file + ": the header promises " + (promised > held ? "more" : "less")
                    + " data than the " + held + " bytes that follow it");
        }
        return array;
    }

    private static NumpyArray parse(Path file, DataInputStream data, String header) throws IOException {
        Matcher type = TYPE.matcher(header);
        Matcher layout = LAYOUT.matcher(header);
        Matcher shape = SHAPE.matcher(header);
        if (!layout.find() || !shape.find()) {
            throw new IOException("the header is " + Refusals.quoted(header));
        }
        if (!type.find()) {
            throw notNumbers(file);
        }
        char kind = type.group(2).charAt(0);
        return new NumpyArray(
                file,
                data,
                type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                kind,
                Integer.parseInt(type.group(2).substring(1)) / (kind == 'c' ? 2 : 1),
                layout.group(1).equals("True"),
                Pattern.compile("\\d+")
                        .matcher(shape.group(1))
                        .results()
                        .map(MatchResult::group)
                        .mapToLong(digits -> (long) Double.parseDouble(digits))
                        .toArray());
    }

    private static Failure notNumbers(Path file) {
        return Failure.badInput(file + ": holds objects, records, text or long doubles, which are not read; save a "
                + "sparse matrix with scipy.sparse.save_npz, and convert an array with astype(float)");
    }

    int parts() {
        return kind == 'c' ? 2 : 1;
    }

    /** Returns the number of elements, or the largest long if there are more. */
    long count() {
        double count = 1;
        for (long extent : shape) {
            count *= (double) extent;
        }
        return (long) count;
    }

    /** Returns the elements in the file's order. */
    double[] numbers() throws IOException {
        if (kind == 'S' || kind == 'U') {
            throw notNumbers(file);
        }
        Refusals.requireRoom(file, count(), parts() == 2, 0);
        double[] values = new double[(int) count() * parts()];
        byte[] bytes = new byte[BLOCK_BYTES];
        for (int done = 0; done < values.length; ) {
            int length = Math.min(values.length - done, BLOCK_BYTES / width) * width;
            data.readFully(bytes, 0, length);
            ByteBuffer block = ByteBuffer.wrap(bytes, 0, length).order(order);
            while (block.hasRemaining()) {
                values[done++] = kind == 'f' || kind == 'c' ? floating(block) : whole(block);
            }
        }
        return values;
    }

    private double floating(ByteBuffer block) {
        return switch (width) {
            case 2 -> Float.float16ToFloat(block.getShort());
            case 4 -> block.getFloat();
            default -> block.getDouble();
        };
    }

    private double whole(ByteBuffer block) {
        long signed = switch (width) {
            case 1 -> block.get();
            case 2 -> block.getShort();
            case 4 -> block.getInt();
            default -> block.getLong();
        };
        return kind == 'u' && signed < 0 ? (double) signed + Math.scalb(1.0, Byte.SIZE * width) : (double) signed;
    }

    /** Returns a short ASCII string, stored as bytes or as Unicode. */
    String word() throws IOException {
        return new String(data.readNBytes(ALIGNMENT), ISO_8859_1).replace("\0", "");
    }

    /** Returns the elements of an array of one or two dimensions. */
    Columns columns(int rows, int count) throws IOException {
        double[] values = numbers();
        if (columnMajor || count == 1) {
            return new Columns(rows, count, parts(), values);
        }
        double[] turned = new double[values.length];
        for (int k = 0; k < rows * count; k++) {
            System.arraycopy(values, parts() * k, turned, parts() * (k % count * rows + k / count), parts());
        }
        return new Columns(rows, count, parts(), turned);
    }

    /** Writes one column as a vector, and more as a matrix. */
    static void write(OutputStream bytes, Columns x, boolean single) throws IOException {
        int width = single ? Float.BYTES : Double.BYTES;
        String fields = "{'descr': '<" + (x.parts() == 2 ? "c" : "f") + width * x.parts()
                + "', 'fortran_order': " + (x.count() == 1 ? "False" : "True")
                + ", 'shape': (" + x.rows() + (x.count() == 1 ? "," : ", " + x.count()) + "), }";
        // After the signature come the version, 1.0, and the header's length.
        String header =
                fields + " ".repeat(Math.floorMod(-(MAGIC.length() + 4 + fields.length() + 1), ALIGNMENT)) + "\n";
        ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        block.put((MAGIC + "\1\0").getBytes(ISO_8859_1))
                .putShort((short) header.length())
                .put(header.getBytes(ISO_8859_1));
        for (double value : x.values()) {
            if (!block.hasRemaining()) {
                bytes.write(block.array());
                block.clear();
            }
            if (single) {
                block.putFloat((float) value);
            } else {
                block.putDouble(value);
            }
        }
        bytes.write(block.array(), 0, block.position());
    }
}
