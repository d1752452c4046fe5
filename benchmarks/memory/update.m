function update(n)
% A struct of arrays that a function changes and gives back.
state.position = zeros(n, 1);
state.velocity = ones(n, 1);
for step = 1:5
  state = advance(state, 0.1);
end
fprintf('%d %g\n', 16 * n, sum(state.position));
end

function state = advance(state, dt)
state.velocity = state.velocity - dt * state.position;
state.position = state.position + dt * state.velocity;
end
