#pragma once

#include <vector>

#include "nodes.h"

namespace glvet {

// What the checker met that some rule is about, so that no rule has to walk the whole tree. It lists dead and folded
// code too, as browsers judge that as well.
struct Facts {
  struct Call {
    FunctionId caller;  // none in a global's initialiser
    FunctionId callee;
    Location where;
    bool is_live;  // not in a branch that a constant test rules out
  };
  struct Loop {
    StmtKind kind;
    Location where;
    VariableId index{};  // if the initialiser declares just that
    ExprId start{};      // its first value
    ExprId test{};
    ExprId step{};
    bool has_exit = false;  // a `break` of its own, or a `return`
  };
  struct Mention {
    VariableId variable;
    Location where;
  };

  void clear() {
    calls.clear();
    may_have_dropped_call = false;
    loops.clear();
    loop_index_writes.clear();
    dynamic_indices.clear();
    sequences.clear();
    offset_lookups.clear();
    invariants.clear();
    builtin_mentions.clear();
  }

  std::vector<Call> calls;             // those of one caller are consecutive
  bool may_have_dropped_call = false;  // with the operand of a `?:`, after it was listed as live
  std::vector<Loop> loops;
  std::vector<Mention> loop_index_writes;
  std::vector<Expr> dynamic_indices;  // copies of Index nodes whose index is not a constant expression
  std::vector<Expr> sequences;        // copies of Comma and Select nodes, as they were before folding
  std::vector<ExprId> offset_lookups;
  std::vector<Mention> invariants;
  std::vector<Mention> builtin_mentions;  // the first of each
};

}  // namespace glvet
