#define A 1
#define TWICE(x) x x
#define CALL(f, a, b) f(a) + b \
  + __LINE__
#define SELF SELF + A
CALL(TWICE, (A, SELF), __FILE__) /* a
comment */ TWICE
(TWICE(0x1F 017 1.5e-3 .5))
#undef A
