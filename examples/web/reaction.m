function [u, v, pixels] = reaction(u, v, feed, steps)
% Advances a Gray-Scott reaction on a torus, in which V feeds on U and both
% diffuse. PIXELS has a column of red, green, blue and opacity for each cell.
kill = 0.06;
for step = 1:steps
    eaten = u .* v.^2;
    u = u + 0.2 * laplacian(u) - eaten + feed * (1 - u);
    v = v + 0.1 * laplacian(v) + eaten - (feed + kill) * v;
end
shade = min(v(:)' / 0.4, 1);
pixels = uint8(255 * [shade.^2; 0.1 + 0.8 * shade; 0.25 + 0.4 * shade; ones(size(shade))]);
end

function change = laplacian(a)
change = circshift(a, 1, 1) + circshift(a, -1, 1) ...
    + circshift(a, 1, 2) + circshift(a, -1, 2) - 4 * a;
end
