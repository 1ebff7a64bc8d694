from grader.notation.symbolic import ONE, ZERO, add, exp, inverse, log, multiply, negate, number, proves_equal, symbol

X, Y, M = map(symbol, "xym")


def test_sympy_confirms_a_true_identity():
    assert proves_equal(exp(add(X, negate(M))), multiply(exp(X), inverse(exp(M))))
    assert proves_equal(log(multiply(exp(X), Y)), add(X, log(Y)))


def test_a_false_identity_is_refuted():
    assert proves_equal(exp(add(X, Y)), add(exp(X), exp(Y))) is False
    assert proves_equal(inverse(ZERO), ONE) is False


def test_agreement_at_the_test_point_is_no_proof():
    assert proves_equal(X, add(X, multiply(Y, inverse(number(10**15))))) is None


def test_a_huge_product_is_not_expanded():
    product = multiply(*(add(X, number(constant)) for constant in range(1, 30)))
    assert proves_equal(product, product) is None
