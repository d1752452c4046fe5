function backprop(n)
% Machine learning: trains a network with one hidden layer for n epochs, a sample at a time.
samples = 300;
X = sin((1:8)' * (1:samples) * 0.37 + (1:8)' .^ 2);
label = 1 + (X(1, :) + X(2, :) > 0) + (X(3, :) .* X(4, :) > 0);
net.W1 = 0.3 * sin((1:16)' * (1:8) * 1.1);
net.b1 = zeros(16, 1);
net.W2 = 0.3 * cos((1:3)' * (1:16) * 0.9);
net.b2 = zeros(3, 1);
rate = 0.005;

tic;
loss = zeros(n, 1);
for epoch = 1:n
    for s = 1:samples
        x = X(:, s);
        [p, hidden] = forward(net, x);
        loss(epoch) = loss(epoch) - log(p(label(s))) / samples;
        d2 = p;
        d2(label(s)) = d2(label(s)) - 1;
        d1 = (net.W2' * d2) .* (1 - hidden .^ 2);
        net.W2 = net.W2 - rate * d2 * hidden';
        net.b2 = net.b2 - rate * d2;
        net.W1 = net.W1 - rate * d1 * x';
        net.b1 = net.b1 - rate * d1;
    end
end
t = toc;

fprintf('checksum %.12g\n', sum(loss));
fprintf('seconds %.6f\n', t);
end

function [p, hidden] = forward(net, x)
hidden = tanh(net.W1 * x + net.b1);
score = net.W2 * hidden + net.b2;
p = exp(score - max(score));
p = p / sum(p);
end
