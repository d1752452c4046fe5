// The facts of the builtins that make or question containers.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A member of a container without elements is impossible, so that the first
// element to be added decides what it is.

#include "ContainerRules.h"
#include "Rules.h"

#include "MatDialect/Builtins/Builtin.h"

using namespace mlir;
using namespace mat;

static const Shape nothing = Shape::matrix(Extent::of(0), Extent::of(0));

static Fact makeCell(MLIRContext *context, const Shape &shape,
                     const Fact &contents) {
  Fact cell = Fact::of(Class::Cell, shape);
  cell.setMember(context, Fact::cellContents, contents);
  return cell;
}

static Fact makeCellRow(MLIRContext *context, ArrayRef<Fact> elements) {
  Fact contents = Fact::impossible();
  for (const Fact &element : elements)
    contents = contents.join(element);
  return makeCell(
      context,
      Shape::matrix(Extent::of(!elements.empty()), Extent::of(elements.size())),
      contents);
}

static std::optional<Fact> makeStruct(MLIRContext *context,
                                      ArrayRef<Fact> arguments) {
  if (arguments.size() % 2)
    return std::nullopt;
  Fact record = Fact::scalar(Class::Struct);
  // This tells a stage that there is nothing to wait for.
  if (arguments.empty())
    record.setMember(context, Fact::cellContents, Fact::impossible());
  for (; !arguments.empty(); arguments = arguments.drop_front(2)) {
    std::optional<StringRef> name = arguments[0].text();
    const Fact &value = arguments[1];
    bool isCell = value.is(Class::Cell);
    if (!name || name->empty() ||
        (isCell ? value.shape.mayBeScalar() && !value.shape.isScalar()
                : value.mayBe(Class::Cell)))
      return std::nullopt;
    if (isCell && !value.shape.isScalar())
      record.shape = value.shape;
    record.setMember(context, *name,
                     isCell ? value.member(Fact::cellContents) : value);
  }
  return record;
}

/// `cell(n)` and `cell(m, n)`.
static std::optional<Fact> makeBlankCell(MLIRContext *context,
                                         ArrayRef<Fact> arguments) {
  if (!llvm::all_of(arguments, std::mem_fn(&Fact::isPlain)))
    return std::nullopt;
  Shape shape = solveShapeEquation(runtime::findBuiltin("cell")->rules.shape,
                                   arguments, 1)
                    .shapes.front();
  return makeCell(context, shape,
                  shape.product().is(0) ? Fact::impossible()
                                        : Fact::of(Class::Double, nothing));
}

static std::optional<Fact> takeColumn(const Fact &array) {
  Fact column = array;
  column.shape = Shape::matrix(column.shape[0], Extent::of(1));
  column.constant = {};
  column.symbol = 0;
  return column.isPlain() || column.is(Class::Cell) || column.is(Class::Struct)
             ? std::optional(column.normalized())
             : std::nullopt;
}

static Fact answer(bool truth) {
  return Fact::scalar(Class::Logical, Interval::of(truth));
}

/// Whether a loop of compiled code would know enough to beat `cellfun` or
/// `arrayfun`. Either way gives the same results.
static bool isWorthMapping(const Fact &function, const Fact &items,
                           bool inCells) {
  constexpr int64_t fewItems = 16;
  if (!function.is(Class::Function) ||
      !isa_and_present<FlatSymbolRefAttr>(function.constant) ||
      items.shape.product().most <= fewItems ||
      items.is(Class::Cell) != inCells)
    return false;
  Fact item = inCells ? items.member(Fact::cellContents) : items;
  return item.classes.single() &&
         (item.isPlain() || (item.is(Class::Struct) && item.members));
}

std::optional<Fact> mat::applyContainerRule(MLIRContext *context,
                                            StringRef name,
                                            ArrayRef<Fact> arguments) {
  if (name == "cell_row_" || name == "varargin_")
    return makeCellRow(context, arguments);
  if (name == "struct")
    return makeStruct(context, arguments);
  if (name == "cell")
    return makeBlankCell(context, arguments);
  if (name == "worth_mapping_")
    return answer(isWorthMapping(arguments[0], arguments[1],
                                 arguments[2].scalarValue() == 1.0));
  if (arguments.size() != 2)
    return std::nullopt;

  const Fact &first = arguments[0], &second = arguments[1];
  if (name == "column_")
    return takeColumn(first);
  if (name == "isfield" && first.is(Class::Struct) && second.text() &&
      *second.text() != Fact::cellContents && first.hasMember(*second.text()))
    return answer(true);
  if (name == "is_uniform_" && first.classes == second.classes &&
      first.classes.single() && (first.isPlain() || first.is(Class::Struct)) &&
      second.shape.isScalar())
    return answer(true);
  if (name == "spread_" && first.classes.single() &&
      (first.isPlain() || first.is(Class::Struct))) {
    Fact spread = first;
    spread.shape = second.shape;
    spread.constant = {};
    spread.symbol = 0;
    return spread.normalized();
  }
  return std::nullopt;
}
