function random_stream()
% The default stream gives MATLAB's numbers, and rng saves and restores it.
fprintf('%.4f %.4f %.4f\n', rand, rand(1, 2));
rng(42);
fprintf('%.4f %.4f %.4f\n', rand(1, 3));
rng('default');
show(randi(10, 1, 5));
rng(0, 'twister');
show(randperm(6));
saved = rng;
first = [rand(1, 700), randn(1, 5)];
rng(saved);
show(isequal(first, [rand(1, 700), randn(1, 5)]), saved.Type, saved.Seed);
z = randn(1, 200000);
show(abs(mean(z)) < 0.01, abs(std(z) - 1) < 0.01, abs(mean(z .^ 4) - 3) < 0.1, abs(mean(z > 1) - 0.1587) < 0.003);
show(numel(unique(randperm(1e12, 50))), class(rand(2, 'single')), class(randi([-3 3], 2, 'int8')));
own = RandStream('mt19937ar', 'Seed', 42);
rng(0);
fprintf('%.4f %.4f %.4f\n', rand(own), rand, rand(own));
refused(@() randi(0));
refused(@() randperm(3, 4));
refused(@() rng(-1));
refused(@() rng(1, 'philox'));
refused(@() rand(2, 'int8'));
end
