function compiled_methods()
% Compiled methods keep the rules of access, identity and value.
account = Account(10);
for k = 1:3
    account.deposit(k);
    deposit(account, 1);
end
fprintf('%g %g\n', account.balance, account.twice);
fprintf('%g\n', account.peekByClosure());
closure = account.reader();
fprintf('%g\n', closure());
fprintf('%g\n', account.peekByLocal());
attempt(@() account.pin);
attempt(@() account.peekByStranger());
attempt(@() account.peekWith(@(a) a.pin));
attempt(@() overwrite(account));
attempt(@() account.audit());
account.limit = -5;
fprintf('%g\n', account.limit);

savings = Savings(100);
for each = {account, savings, account}
    each{1}.deposit(10);
    fprintf('%g ', each{1}.balance);
end
fprintf('\n');

pile = Pile();
for k = 1:100
    earlier = pile;
    pile = pile.push(k);
    pile = push(pile, -k);
end
fprintf('%d %d\n', numel(earlier.items), numel(pile.items));

% An `end` of its own among the arguments does not hide the method.
deposit(savings, pile.items(end));
fprintf('%g\n', savings.balance);

delete(account);
attempt(@() account.balance);
end

function done = overwrite(account)
account.balance = 0;
done = true;
end

function attempt(action)
try
    value = action();
    disp('allowed');
catch failure
    disp(failure.identifier);
end
end
