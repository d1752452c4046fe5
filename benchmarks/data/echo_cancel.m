function echo_cancel(n)
% Audio: an adaptive filter (normalized LMS) removes a room's echo from n samples.
taps = 64;
k = (1:n)';
far = mod(mod(k, 10007) .^ 2 * 31, 10007) / 5003 - 1;
room = exp(-(0:taps-1)' / 12) .* cos(0.9 * (0:taps-1)');
near = 0.05 * sin(0.03 * k);
options = struct('step', 0.2, 'floor', 1e-3);

tic;
speaker = filter(1, [1 -0.6], far);
microphone = filter(room, 1, speaker) + near;
[clean, w] = nlms(speaker, microphone, taps, options);
reduction = 10 * log10(sum(microphone .^ 2) / sum(clean .^ 2));
t = toc;

fprintf('checksum %.12g\n', reduction + norm(w));
fprintf('seconds %.6f\n', t);
end

function [e, w] = nlms(x, wanted, taps, options)
w = zeros(taps, 1);
e = zeros(size(x));
for k = taps:length(x)
    recent = x(k:-1:k-taps+1);
    e(k) = wanted(k) - w' * recent;
    w = w + options.step * e(k) / (options.floor + recent' * recent) * recent;
end
end
