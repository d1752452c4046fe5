// From a graph of statements to nested constructs, without goto.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// After Ramsey, "Beyond Relooper" (ICFP 2022): a node that several jumps reach
// follows a block, inside its dominator, which those jumps exit. Most blocks
// then go again, because their exits only skip what an `else` would.

#include "Outline.h"

using namespace mlir;
using namespace mat::fortran;

Statement Statement::when(const Expr &condition, Statements body,
                          unsigned line) {
  Statement statement{If, line, "", condition.text, negate(condition).text};
  statement.body = std::move(body);
  return statement;
}

void mat::fortran::collectNames(const Statements &statements,
                                llvm::StringSet<> &names) {
  for (const Statement &statement : statements) {
    collectNames(statement.text + ' ' + statement.condition + ' ' +
                     statement.directive.substr(!statement.directive.empty()),
                 names);
    collectNames(statement.body, names);
    collectNames(statement.otherwise, names);
  }
}

static void forEach(Statements &statements,
                    function_ref<void(Statement &)> visit) {
  for (Statement &statement : statements) {
    visit(statement);
    forEach(statement.body, visit);
    forEach(statement.otherwise, visit);
  }
}

namespace {
class Structurer {
public:
  explicit Structurer(std::vector<Node> given)
      : nodes(std::move(given)), places(nodes.size()) {
    bypassEmptyNodes();
    number();
    findDominators();
  }

  bool isReducible() {
    return llvm::all_of(order, [&](unsigned node) {
      return llvm::all_of(places[node].predecessors, [&](unsigned from) {
        return !goesBack(from, node) || dominates(node, from);
      });
    });
  }

  Statements nest() {
    findLoops();
    for (unsigned node : llvm::drop_begin(order))
      place(node);
    Statements statements;
    emit(0, statements);
    return statements;
  }

  Statements dispatch(StringRef stateName) {
    state = stateName;
    for (unsigned node : order)
      places[node].follows = places[node].predecessors.size() != 1;
    Statement loop = Statement::jump(Statement::Loop, getLoopLabel(0));
    Statements *choices = &loop.body;
    for (unsigned node : order) {
      if (!places[node].follows)
        continue;
      Expr subject(state, Kind::Int32), label = integer(node);
      Statement &choice = choices->emplace_back(
          Statement::when(compare(subject, "==", label), {}));
      choice.subject = state;
      choice.label = label.text;
      emit(node, choice.body);
      choices = &choice.otherwise;
    }
    return {Statement::simple(state + " = 0"), std::move(loop)};
  }

private:
  static constexpr unsigned none = -1;

  struct Place {
    SmallVector<unsigned, 2> successors, predecessors;
    /// In reverse postorder.
    unsigned number = none;
    unsigned dominator = 0;
    /// The header of the innermost loop around it, its own aside.
    unsigned loop = none;
    bool isHeader = false;
    /// It comes after a block, and not where the one jump to it stands.
    bool follows = false;
    /// The nodes that follow its statements, and those that follow its loop.
    SmallVector<unsigned, 1> inner, outer;
  };

  /// Blocks have the numbers of the nodes that follow them.
  unsigned getLoopLabel(unsigned header) { return nodes.size() + header; }

  void bypassEmptyNodes() {
    auto bypass = [&](Statement &jump) {
      // The limit ends a cycle of empty nodes.
      for (size_t step = 0; jump.form == Statement::Goto && step < nodes.size();
           ++step) {
        const Node &node = nodes[jump.target];
        if (node.loop || node.statements.size() != 1 ||
            !node.statements[0].isJump())
          break;
        jump = Statement(node.statements[0]);
      }
    };
    for (auto [node, place] : llvm::zip(nodes, places)) {
      Statement exit = Statement::jump(Statement::Goto, node.exit);
      if (node.loop)
        bypass(exit);
      if (node.loop && exit.form == Statement::Goto)
        node.exit = exit.target;
      forEach(node.statements, [&](Statement &statement) {
        bypass(statement);
        if (statement.form == Statement::Goto)
          place.successors.push_back(statement.target);
      });
      if (node.loop)
        place.successors.push_back(node.exit);
    }
  }

  void number() {
    SmallVector<std::pair<unsigned, size_t>> stack{{0, 0}};
    places[0].number = 0;
    while (!stack.empty()) {
      auto &[node, visited] = stack.back();
      ArrayRef<unsigned> successors = places[node].successors;
      if (visited == successors.size()) {
        order.push_back(stack.pop_back_val().first);
        continue;
      }
      unsigned next = successors[successors.size() - ++visited];
      places[next].predecessors.push_back(node);
      if (std::exchange(places[next].number, 0) == none)
        stack.emplace_back(next, 0);
    }
    std::reverse(order.begin(), order.end());
    for (auto [number, node] : llvm::enumerate(order))
      places[node].number = number;
  }

  bool goesBack(unsigned from, unsigned to) {
    return places[to].number <= places[from].number;
  }

  /// One pass is exact for a reducible graph, and shows any other to be so.
  void findDominators() {
    for (unsigned node : llvm::drop_begin(order)) {
      unsigned common = none;
      for (unsigned from : places[node].predecessors) {
        if (goesBack(from, node))
          continue;
        while (common != none && common != from) {
          unsigned &deeper = goesBack(common, from) ? common : from;
          deeper = places[deeper].dominator;
        }
        common = from;
      }
      places[node].dominator = common;
    }
  }

  bool dominates(unsigned above, unsigned node) {
    while (places[node].number > places[above].number)
      node = places[node].dominator;
    return node == above;
  }

  /// Outer loops come first, so inner ones overwrite them.
  void findLoops() {
    for (unsigned header : order) {
      auto pending = llvm::filter_to_vector(
          places[header].predecessors,
          [&](unsigned from) { return goesBack(from, header); });
      places[header].isHeader = !pending.empty() || nodes[header].loop;
      while (!pending.empty())
        if (unsigned node = pending.pop_back_val();
            node != header &&
            std::exchange(places[node].loop, header) != header)
          llvm::append_range(pending, places[node].predecessors);
    }
  }

  bool isInside(unsigned node, unsigned header) {
    while (node != none && node != header)
      node = places[node].loop;
    return node == header;
  }

  /// Whether the one jump to `node` is how a loop usually ends, or is a `break`
  /// with statements of its own.
  bool isUsualExit(unsigned node, unsigned header) {
    if (nodes[header].loop)
      return node == nodes[header].exit;
    return llvm::any_of(nodes[places[node].dominator].statements,
                        [&](Statement &statement) {
                          const Statement &jump =
                              statement.form == Statement::If
                                  ? statement.body.back()
                                  : statement;
                          return !statement.isUnusual &&
                                 jump.form == Statement::Goto &&
                                 jump.target == node;
                        }) &&
           (places[node].dominator == header ||
            llvm::all_of(places[header].successors, [&](unsigned next) {
              return isInside(next, header);
            }));
  }

  void place(unsigned node) {
    Place &here = places[node];
    unsigned left = none, above = here.dominator;
    for (unsigned header = places[above].isHeader ? above : places[above].loop;
         header != none && !isInside(node, header);
         header = places[header].loop)
      left = header;
    here.follows = llvm::count_if(here.predecessors, [&](unsigned from) {
                     return !goesBack(from, node);
                   }) > 1;
    // A loop that never repeats has an empty natural loop.
    if (left == above && nodes[above].loop && node != nodes[above].exit &&
        !here.follows)
      return;
    if (nodes[above].loop && node == nodes[above].exit) {
      here.follows = true;
      places[above].outer.push_back(node);
      return;
    }
    here.follows |= left != none && isUsualExit(node, left);
    if (here.follows)
      (left == none ? places[above].inner : places[left].outer).push_back(node);
  }

  void emitJump(unsigned from, unsigned to, Statements &out) {
    if (!state.empty()) {
      out.push_back(Statement::simple(state + " = " + std::to_string(to)));
      out.push_back(Statement::jump(Statement::Cycle, getLoopLabel(0)));
    } else if (goesBack(from, to)) {
      out.push_back(Statement::jump(Statement::Cycle, getLoopLabel(to)));
    } else {
      out.push_back(Statement::jump(Statement::Exit, to));
    }
  }

  /// Copies statements of `node`. Gives the node that is to stand in place of a
  /// last jump, if there is one.
  unsigned copy(unsigned node, Statements statements, Statements &out) {
    for (Statement &statement : statements) {
      if (statement.form == Statement::Goto) {
        unsigned to = statement.target;
        if (!places[to].follows && !goesBack(node, to))
          return to;
        emitJump(node, to, out);
        continue;
      }
      for (Statements *arm : {&statement.body, &statement.otherwise})
        emit(copy(node, std::exchange(*arm, {}), *arm), *arm);
      out.push_back(std::move(statement));
    }
    return none;
  }

  static void enclose(Statements &out, size_t first, Statement construct) {
    construct.body.assign(std::make_move_iterator(out.begin() + first),
                          std::make_move_iterator(out.end()));
    out.resize(first);
    out.push_back(std::move(construct));
  }

  /// It iterates along a sequence of nodes, which may be very long.
  void emit(unsigned node, Statements &out) {
    while (node != none) {
      size_t first = out.size();
      unsigned next = copy(node, std::move(nodes[node].statements), out);
      auto follow = [&](ArrayRef<unsigned> followers) {
        for (unsigned follower : followers) {
          emit(std::exchange(next, follower), out);
          enclose(out, first, Statement::jump(Statement::Block, follower));
        }
      };
      follow(places[node].inner);
      if (places[node].isHeader) {
        emit(std::exchange(next, none), out);
        Statement loop = nodes[node].loop.value_or(Statement{Statement::Loop});
        loop.target = getLoopLabel(node);
        enclose(out, first, std::move(loop));
        if (nodes[node].loop)
          emitJump(node, nodes[node].exit, out);
      }
      follow(places[node].outer);
      node = next;
    }
  }

  std::vector<Node> nodes;
  std::vector<Place> places;
  std::vector<unsigned> order;
  std::string state;
};
} // namespace

//===----------------------------------------------------------------------===//
// Removing jumps
//===----------------------------------------------------------------------===//

/// The jumps that lead where control would fall anyway.
using Needless = SmallVector<std::pair<Statement::Form, unsigned>, 4>;

static bool isAmong(const Statement &statement, const Needless &jumps) {
  return llvm::is_contained(jumps, std::pair(statement.form, statement.target));
}

static void removeJumps(Statements &statements, const Needless &needless);

static void removeJumpsWithin(Statement &statement, Needless needless) {
  if (statement.form == Statement::Loop) {
    forEach(statement.body, [&](Statement &jump) {
      bool isTest = !statement.body.empty() && !statement.body[0].isUnusual &&
                    &jump == statement.body[0].body.data();
      if (isAmong(jump, needless) && (jump.form != Statement::Leave || isTest))
        jump = Statement::jump(Statement::Exit, statement.target);
    });
    needless = {{Statement::Cycle, statement.target}};
  } else if (statement.isUnusual && statement.body.size() == 1) {
    return;
  } else if (statement.form == Statement::Block) {
    needless.emplace_back(Statement::Exit, statement.target);
  }
  removeJumps(statement.body, needless);
  removeJumps(statement.otherwise, needless);
}

static bool endsNeedlessly(const Statements &statements,
                           const Needless &needless) {
  return !statements.empty() && isAmong(statements.back(), needless);
}

static void removeJumps(Statements &statements, const Needless &needless) {
  // What follows an `if` that jumps to the end is its `else`.
  for (auto choice = statements.begin(); choice != statements.end(); ++choice)
    if (choice->form == Statement::If && choice->otherwise.empty() &&
        !choice->isUnusual && endsNeedlessly(choice->body, needless)) {
      choice->otherwise.assign(std::make_move_iterator(choice + 1),
                               std::make_move_iterator(statements.end()));
      statements.erase(choice + 1, statements.end());
      break;
    }
  if (endsNeedlessly(statements, needless))
    statements.pop_back();
  for (auto [index, statement] : llvm::enumerate(statements)) {
    Needless after;
    if (index + 1 == statements.size())
      after = needless;
    else if (const Statement &next = statements[index + 1]; next.isJump())
      after.emplace_back(next.form, next.target);
    removeJumpsWithin(statement, after);
  }
}

/// Dissolves the blocks that nothing exits, and turns empty arms round.
static void dissolve(Statements &statements, const DenseSet<unsigned> &exited,
                     Statements &out) {
  for (Statement &statement : statements) {
    if (statement.form == Statement::Block &&
        !exited.contains(statement.target)) {
      dissolve(statement.body, exited, out);
      continue;
    }
    for (Statements *arm : {&statement.body, &statement.otherwise}) {
      Statements old = std::exchange(*arm, {});
      dissolve(old, exited, *arm);
    }
    if (statement.form == Statement::If && statement.body.empty() &&
        statement.subject.empty()) {
      std::swap(statement.body, statement.otherwise);
      std::swap(statement.condition, statement.opposite);
    }
    out.push_back(std::move(statement));
  }
}

Statements mat::fortran::structure(std::vector<Node> nodes,
                                   function_ref<std::string()> getState) {
  Structurer structurer(std::move(nodes));
  Statements statements = structurer.isReducible()
                              ? structurer.nest()
                              : structurer.dispatch(getState());
  // Dissolving a block can bring a jump to the end of the one around it.
  for ([[maybe_unused]] int round : {1, 2}) {
    removeJumps(statements, {{Statement::Leave, 0}});
    DenseSet<unsigned> exited;
    forEach(statements, [&](Statement &statement) {
      if (statement.form == Statement::Exit)
        exited.insert(statement.target);
    });
    Statements old = std::exchange(statements, {});
    dissolve(old, exited, statements);
  }
  return statements;
}
