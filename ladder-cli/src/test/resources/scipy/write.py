"""Writes the files in this folder, with SciPy 1.18 and NumPy 2.5: python write.py"""
import io
import tarfile

import numpy as np
import scipy.io
import scipy.sparse as sp

A = np.array([[4.0, 0, 1, 0], [2, 5, 0, 0], [0, -3, 6, 1], [1, 0, 0, 7]])
X = np.array([[1.5, 10], [-2, 20], [3, 30], [4.25, 40]])
B = A @ X
b = B[:, 0]
Z = A + 1j * np.triu(A)

scipy.io.mmwrite("A.mtx", sp.coo_array(A))
sp.save_npz("csr.npz", sp.csr_matrix(A))
sp.save_npz("csc.npz", sp.csc_array(A.astype(np.float32)), compressed=False)
sp.save_npz("dia.npz", sp.dia_array(A))
sp.save_npz("complex.npz", sp.csr_array(Z))
# Each entry twice, out of order, with 64-bit indices.
row, col = (np.tile(index[::-1], 2) for index in A.nonzero())
sp.save_npz("coo.npz", sp.coo_array((A[row, col] / 2, (row, col)), shape=A.shape))
np.savez("plain.npz", A=A)

scipy.io.savemat("one.mat", {"note": "text", "K": sp.csc_array(A), "b": b})
scipy.io.savemat("several.mat", {"M": sp.eye_array(4).tocsc(), "K": sp.csc_array(A), "full": A}, do_compression=True)
scipy.io.savemat("problem.mat", {"Problem": {"name": "g/A", "b": b, "A": sp.csc_array(A)}}, do_compression=True)
scipy.io.savemat("complex.mat", {"Z": sp.csc_array(Z)})
# MATLAB's own encoding of a logical matrix: a byte for each value, under the tag of doubles.
for name, mask in ("logical.mat", A != 0), ("eight.mat", A > 0):
    file = io.BytesIO()
    scipy.io.savemat(file, {"L": sp.csc_array(mask)})
    rest = bytes([0, 0, 0, mask.sum(), 0, 0, 0, 1])
    with open(name, "wb") as out:
        out.write(file.getvalue().replace(b"\x02" + rest, b"\x09" + rest))

with tarfile.open("A.tar.gz", "w:gz") as tar:
    for name, content in ("A/A_b.mtx", B), ("A/A.mtx", sp.coo_array(A)):
        text = io.BytesIO()
        scipy.io.mmwrite(text, content)
        member = tarfile.TarInfo(name)
        member.size = text.tell()
        tar.addfile(member, io.BytesIO(text.getvalue()))

scipy.io.mmwrite("two.mtx", B)
np.save("b.npy", b)
np.save("big-endian.npy", b.astype(">f4"))
np.save("unsigned.npy", B[:, 1].astype(np.uint16) + 40000)
np.save("by-rows.npy", B)
np.save("by-columns.npy", np.asfortranarray(B))
np.save("complex.npy", Z @ (X[:, 0] + 1j * X[:, 1]))
np.save("object.npy", sp.csr_array(A))
np.savetxt("two.txt", B)
np.savetxt("two.csv", B, delimiter=",", header="first,second")
np.savetxt("complex.txt", Z @ (X[:, 0] + 1j * X[:, 1]))
