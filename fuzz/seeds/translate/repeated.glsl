#version 300 es
// Macros repeat a declaration and a statement, so that any work on them that isn't charged shows.
#define A(x) x x x x x x x x
#define B(x) A(A(x))
struct S { float aa,ab,ac,ad,ae,ag,ah,ai,aj,ak,ba,bb,bc,bd,be,bg,bh,bi,bj,bk,ca,cb,cc,cd,ce,cg,ch,ci,cj,ck,ea,eb,ec,ed,ee,eg,eh,ei,ej,ek,ga,gb,gc,gd,ge,gg,gh,gi,gj,gk,ha,hb,hc,hd,he,hg,hh,hi,hj,hk; };
const mat4 C = mat4(2);
uniform S u;
S s, t[9];
B(A(out S;))
void main() {
  mat4 m = C;
  B(A(s = u; m = inverse(C) * m; t[1].hk += m[0].x;))
  gl_Position = m[0] + s.hk;
}
