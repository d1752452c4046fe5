"""SciPy's sparse matrices."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# REQUIRES: conda-python
# RUN: %conda-python %s

import unittest

import numpy as np
import scipy.sparse as sp
from support import Case, load

f = load(
    "function [B, x, wasSparse] = f(A)\nB = A';\nx = full(sum(A(:)));\nwasSparse = issparse(A);"
)


class Sparse(Case):
    def test_formats_and_classes(self):
        dense = np.array([[0, 2, 0], [1, 0, 3]])
        for make in sp.csr_array, sp.csc_matrix, sp.coo_array, sp.lil_matrix:
            for matrix in dense * 1.5, dense * 1j, dense > 1, dense * 0.0:
                transposed, total, was_sparse = f(make(matrix), nargout=3)
                self.assertIsInstance(transposed, sp.csc_array)
                self.assert_same(transposed.toarray(), matrix.conj().T.astype(matrix.dtype))
                self.assertEqual((total, was_sparse), (matrix.sum(), True))

    def test_repeated_entries_add_and_the_argument_stays(self):
        matrix = sp.csc_array(([1, 2, 4], [1, 0, 1], [0, 3]), shape=(2, 1))
        self.assertEqual(f(matrix).toarray().tolist(), [[2, 5]])
        self.assertEqual(matrix.indices.tolist(), [1, 0, 1])


if __name__ == "__main__":
    unittest.main()
