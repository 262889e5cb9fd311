#version 120
// A uniform's initialiser reaches the host through the lists. A global's runs in order, and may call functions.
//! request {"spec": "desktop"}
struct Item { int count; bool is_on; vec2 place; };
uniform Item items[2] = Item[](Item(-1, false, vec2(2)), Item(4, true, vec2(5, 6)));
uniform mat2 turn = mat2(1, 2, 3, 4);
float calls = 0.0;
float next();
float first = next();
float second = next() + turn[1][0];
float next() { return ++calls; }
void main() { gl_FragColor = vec4(first, second, items[0].count + items[1].count, items[1].is_on ? items[1].place.y : 0); }
//! expect 1 5 3 6
//! set turn 0 0 10 0
//! expect 1 12 3 6
