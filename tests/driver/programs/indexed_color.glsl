// ES 1.00 lets a loop's counter index the colour; ES 3.00 doesn't let it index an output.
//! golden essl300
void main() {
  for (int i = 0; i < 4; i++) gl_FragColor[i] = float(i);
}
//! expect 0 1 2 3
