% The `end` of an argument's own subscript does not make a method's name an array.
readings = [1 2 3];
fprintf('%d\n', scaled_by_gauge(Gauge(), readings(end)));
