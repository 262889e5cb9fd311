// Warnings of what works on one GPU and not on another. They look only at valid shaders, and never change a verdict.
#pragma once

#include "check/context.h"

namespace glvet {

// `asks_for_highp`: the source tests GL_FRAGMENT_PRECISION_HIGH.
void warn_of_portability(Context& context, bool asks_for_highp);

void warn_of_unset_reads(Context& context);
void warn_of_missing_return(Context& context, const Function& function);
void warn_of_domain(Context& context, const Expr& call);

}  // namespace glvet
