function refused(f)
try
    f();
    fprintf('accepted\n');
catch
    fprintf('refused\n');
end
end
