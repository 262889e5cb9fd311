// ES 1.00 lets a loop's counter index the colour's components, which glslang refuses.
void main() {
  for (int i = 0; i < 4; i++) gl_FragColor[i] = float(i);
}
