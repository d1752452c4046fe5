function product(n)
% Five products of N-by-N matrices.
positions = reshape(1:n^2, n, n);
a = mod(positions, 7);
b = mod(positions, 5);
checksum = 0;

seconds = 0;
for round = 1:5
    b = b + 1;
    tic;
    c = a * b;
    seconds = seconds + toc;
    checksum = checksum + sum((1 + a(:)) .* c(:));
end

fprintf('checksum %.12g\n', checksum);
fprintf('seconds %.6f\n', seconds);
end
