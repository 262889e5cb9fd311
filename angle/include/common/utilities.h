// What mozangle's glue takes from ANGLE's header of this name.
#pragma once

namespace gl {

// A matCxR has C columns and R rows. A vector is one row, a scalar or a sampler is 1 by 1, and a struct (0) is empty.
int VariableRowCount(unsigned int type);
int VariableColumnCount(unsigned int type);

}  // namespace gl
