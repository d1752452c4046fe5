function fuzz_json(first, rest)
% 1: {"a": [1, 2.5e3, null], "b c": {"d": "\u00e9\n"}, "": true}
% 2: [[[1, 2], [3, 4]], [[5, 6], [NaN, -Infinity]]]
% 3: [{"a": 1}, {"a": [true, false]}, {"b": []}, "x"]
try
  value = jsondecode([first rest]);
catch
  return
end
% What was read can be written, and read again.
jsondecode(jsonencode(value));
end
