function backtest(n)
% Finance: tries n moving-average rules on ten years of prices, with fees and drawdowns.
days = 2520;
k = (1:days)';
noise = mod(k .^ 2 * 131, 2003) / 1001 - 1;
price = 100 * exp(cumsum(0.0002 + 0.002 * sin(k / 40) + 0.015 * noise));
change = diff(price) ./ price(1:end-1);

tic;
sharpe = zeros(n, 1);
drawdown = zeros(n, 1);
for trial = 1:n
    rule.fast = 2 + mod(trial, 19);
    rule.slow = 30 + mod(trial, 101);
    rule.fee = 0.002 * trial / n;
    position = double(trailing_mean(price, rule.fast) > trailing_mean(price, rule.slow));
    position(1:rule.slow) = 0;
    gain = position(1:end-1) .* change - rule.fee * abs(diff(position));
    wealth = cumprod(1 + gain);
    drawdown(trial) = max(1 - wealth ./ cummax(wealth));
    sharpe(trial) = sqrt(252) * mean(gain) / std(gain);
end
t = toc;

fprintf('checksum %.12g\n', sum(sharpe) + sum(drawdown));
fprintf('seconds %.6f\n', t);
end

function m = trailing_mean(x, window)
total = cumsum(x);
m = [total(1:window) ./ (1:window)'; (total(window+1:end) - total(1:end-window)) / window];
end
